package reprise.internal.report.page;

import java.util.List;
import java.util.Map;
import reprise.internal.report.table.DataTable;

/** A piece of a page. Its text is escaped when it is set; only a figure holds markup. */
public sealed interface Block {
    /** Level 2 opens a section and level 3 a part of one. On paper it may also open a new sheet. */
    record Heading(int level, String text, boolean newSheet) implements Block {}

    /** Its style is "answer" for the sentence that a page opens with, "remark" for small print, or "plain". */
    record Paragraph(String text, String style) implements Block {}

    /** A row of key figures. */
    record Tiles(List<Tile> tiles) implements Block {}

    /** A key figure, with what it is above it and what it means below. */
    record Tile(String label, String value, String meaning) {}

    record Table(DataTable table) implements Block {}

    /** The {@code svg} goes in as it is, so it must come from a chart or a drawing. */
    record Figure(String svg, String caption) implements Block {}

    record Bullets(List<String> items) implements Block {}

    /** Names and values, in the map's order. */
    record Facts(Map<String, String> facts) implements Block {}

    /** A file's text. */
    record Listing(String text) implements Block {}
}

package reprise.internal.report.page;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import reprise.internal.report.table.DataTable;

/** A report, put together from top to bottom. Each method adds one {@link Block}. */
public final class Page {
    private final String kind;
    private final String title;
    private final List<Block> blocks = new ArrayList<>();

    /** The {@code kind}, such as "Replay", stands above the title. */
    public Page(String kind, String title) {
        this.kind = kind;
        this.title = title;
    }

    public Page answer(String text) {
        return add(new Block.Paragraph(text, "answer"));
    }

    public Page tiles(List<Block.Tile> tiles) {
        return add(new Block.Tiles(tiles));
    }

    public Page section(String heading) {
        return add(new Block.Heading(2, heading, false));
    }

    /** A section that starts a new sheet of paper. */
    public Page sheet(String heading) {
        return add(new Block.Heading(2, heading, true));
    }

    public Page part(String heading) {
        return add(new Block.Heading(3, heading, false));
    }

    public Page text(String text) {
        return add(new Block.Paragraph(text, "plain"));
    }

    public Page remark(String text) {
        return add(new Block.Paragraph(text, "remark"));
    }

    public Page table(DataTable table) {
        return add(new Block.Table(table));
    }

    /** The first rows of a table that is also written to files, with a word on where the rest is. */
    public Page table(DataTable table, int mostRows) {
        table(table.first(mostRows));
        int rows = table.rows().size();
        return rows > mostRows
                ? remark("The first " + mostRows + " of " + rows + " rows. All are in " + table.name() + ".csv.")
                : this;
    }

    public Page figure(String svg, String caption) {
        return add(new Block.Figure(svg, caption));
    }

    public Page bullets(List<String> items) {
        return add(new Block.Bullets(items));
    }

    public Page facts(Map<String, String> facts) {
        return add(new Block.Facts(facts));
    }

    public Page listing(String text) {
        return add(new Block.Listing(text));
    }

    /** The whole file. It holds no script and refers to nothing outside itself. */
    public String html() {
        var html = new StringOutput();
        TemplateEngine.createPrecompiled(null, ContentType.Html, Page.class.getClassLoader())
                .render("page.jte", Map.<String, Object>of("kind", kind, "title", title, "blocks", blocks), html);
        return html.toString();
    }

    private Page add(Block block) {
        blocks.add(block);
        return this;
    }
}

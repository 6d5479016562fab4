package reprise.internal.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import reprise.internal.base.Note;
import reprise.internal.report.Report;
import reprise.internal.report.table.Column;
import reprise.internal.report.table.DataTable;

/** What the commands that replay have in common when they show a result. */
final class Results {
    private static final int COLUMNS = 100;

    private Results() {}

    /** After an empty line. */
    static void print(Console console, DataTable table) {
        var text = new TextTable(table.columns().stream().map(Column::heading).toArray(String[]::new));
        for (int row = 0; row < table.rows().size(); row++) {
            Object[] cells = new Object[table.columns().size()];
            for (int column = 0; column < cells.length; column++) {
                cells[column] = table.text(row, column);
            }
            text.row(cells);
        }
        console.println("");
        console.print(text);
    }

    /** Sentences, broken into lines. */
    static void say(Console console, String sentences) {
        String rest = TextTable.printable(sentences);
        while (rest.length() > COLUMNS && rest.lastIndexOf(' ', COLUMNS) > 0) {
            int end = rest.lastIndexOf(' ', COLUMNS);
            console.println(rest.substring(0, end));
            rest = rest.substring(end + 1);
        }
        console.println(rest);
    }

    static List<String> warnings(List<Note> notes) {
        List<String> lines = new ArrayList<>();
        for (Note note : notes) {
            lines.add(note.line());
        }
        return lines;
    }

    static void written(Console console, Path folder) {
        console.status("Wrote " + folder.resolve(Report.PAGE) + ", with its tables beside it.");
    }
}

package reprise.internal.report.table;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import tech.tablesaw.api.BooleanColumn;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.LongColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.io.csv.CsvWriteOptions;

/** Result tables as Tablesaw's data frames, and through those as CSV. */
public final class Frames {
    private Frames() {}

    public static Table of(DataTable table) {
        return frame(table, text -> text);
    }

    /** Writes UTF-8 with a line of column keys. A missing number is an empty field. */
    public static void writeCsv(DataTable table, Path file) throws IOException {
        try (Writer writer = Files.newBufferedWriter(file)) {
            frame(table, Frames::inert)
                    .write()
                    .csv(CsvWriteOptions.builder(writer).lineEnd("\n").build());
        }
    }

    /** A spreadsheet would run text that starts like a formula, so that gets an apostrophe in front. */
    private static String inert(String text) {
        String start = text.stripLeading();
        return !start.isEmpty() && "=+-@".indexOf(start.charAt(0)) >= 0 ? "'" + text : text;
    }

    private static Table frame(DataTable table, UnaryOperator<String> text) {
        Table frame = Table.create(table.name());
        for (int c = 0; c < table.columns().size(); c++) {
            int index = c;
            Column column = table.columns().get(c);
            List<Object> cells =
                    table.rows().stream().map(row -> row.get(index)).toList();
            if (column.unit() == Unit.TEXT) {
                frame.addColumns(
                        StringColumn.create(column.key(), cells.stream().map(cell -> text.apply(cell.toString()))));
            } else if (column.unit() == Unit.FLAG) {
                frame.addColumns(BooleanColumn.create(column.key(), cells.toArray(new Boolean[0])));
            } else if (column.unit().whole()) {
                LongColumn numbers = LongColumn.create(column.key());
                cells.forEach(cell -> numbers.appendObj(ParquetRows.number(cell, true)));
                frame.addColumns(numbers);
            } else {
                DoubleColumn numbers = DoubleColumn.create(column.key());
                cells.forEach(cell -> numbers.appendObj(ParquetRows.number(cell, false)));
                frame.addColumns(numbers);
            }
        }
        return frame;
    }
}

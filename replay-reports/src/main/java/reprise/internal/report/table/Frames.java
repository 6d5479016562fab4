package reprise.internal.report.table;

import java.util.List;
import tech.tablesaw.api.BooleanColumn;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.LongColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

/** Result tables as Tablesaw's data frames, for further analysis. */
public final class Frames {
    private Frames() {}

    public static Table of(DataTable table) {
        Table frame = Table.create(table.name());
        for (int c = 0; c < table.columns().size(); c++) {
            Column column = table.columns().get(c);
            Unit unit = column.unit();
            tech.tablesaw.columns.Column<?> values = switch (unit) {
                case TEXT -> StringColumn.create(column.key());
                case FLAG -> BooleanColumn.create(column.key());
                case COUNT, SIZE -> LongColumn.create(column.key());
                default -> DoubleColumn.create(column.key());
            };
            for (List<Object> row : table.rows()) {
                values.appendObj(unit.numeric() ? ParquetRows.number(row.get(c), unit.whole()) : row.get(c));
            }
            frame.addColumns(values);
        }
        return frame;
    }
}

package reprise.internal.report;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import reprise.internal.report.page.Page;
import reprise.internal.report.table.Csv;
import reprise.internal.report.table.DataTable;
import reprise.internal.report.table.ParquetRows;

/**
 * What an output folder holds. A kind of report always has the same tables, even if some are empty, so that writing
 * it again leaves none of an earlier run behind.
 */
public record Report(Page page, List<DataTable> tables) {
    public static final String PAGE = "report.html";

    /** Stages each table as CSV and Parquet, and the page last. */
    public void stage(StagedFiles files, Path folder) {
        for (DataTable table : tables) {
            files.write(folder.resolve(table.name() + ".csv"), file -> Csv.write(table, file));
            files.write(folder.resolve(table.name() + ".parquet"), file -> ParquetRows.write(table, file));
        }
        files.write(folder.resolve(PAGE), file -> Files.writeString(file, page.html()));
    }
}

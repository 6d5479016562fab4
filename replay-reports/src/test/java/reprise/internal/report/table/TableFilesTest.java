package reprise.internal.report.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.avro.generic.GenericRecord;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.avro.AvroParquetReader;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableFilesTest {
    private record Row(String name, long count, double timeS) {}

    private static final DataTable TABLE = DataTable.of(
                    "example",
                    List.of(
                            new Row("=1+1", (1L << 53) + 1, -1.25e-9),
                            new Row("a,\"b\"\nç", 0, Double.NaN),
                            new Row("NaN", 7, Double.POSITIVE_INFINITY)))
            .column("name", "Name", Unit.TEXT, Row::name)
            .column("count", "Count", Unit.COUNT, Row::count)
            .column("time_s", "Time", Unit.SECONDS, Row::timeS)
            .column("some", "Some", Unit.FLAG, row -> row.count() > 0)
            .build();

    @TempDir
    Path folder;

    @Test
    void csvKeepsTextAsTextAndNumbersExact() throws IOException {
        Csv.write(TABLE, folder.resolve("t.csv"));

        assertThat(Files.readString(folder.resolve("t.csv"))).isEqualTo("""
                name,count,time_s,some
                '=1+1,9007199254740993,-1.25E-9,true
                "a,""b""
                ç",0,,false
                NaN,7,,true
                """);
    }

    @Test
    void parquetHoldsRawValuesNullsAndItsVersion() throws IOException {
        var file = new LocalInputFile(folder.resolve("t.parquet"));
        ParquetRows.write(TABLE, folder.resolve("t.parquet"));

        try (var reader = AvroParquetReader.<GenericRecord>builder(file, new PlainParquetConfiguration())
                .build()) {
            GenericRecord first = reader.read();
            assertThat(first.get("name")).hasToString("=1+1");
            assertThat(first.get("count")).isEqualTo(9007199254740993L);
            assertThat(first.get("time_s")).isEqualTo(-1.25e-9);
            assertThat(reader.read().get("time_s")).isNull();
        }
        var options =
                ParquetReadOptions.builder(new PlainParquetConfiguration()).build();
        try (var reader = ParquetFileReader.open(file, options)) {
            assertThat(reader.getFileMetaData().getKeyValueMetaData())
                    .containsEntry("reprise.table", "example")
                    .containsEntry("reprise.table_version", "1");
        }
    }

    @Test
    void aDataFrameHasTheSameValues() {
        var frame = Frames.of(TABLE);

        assertThat(frame.stringColumn("name").get(0)).isEqualTo("=1+1");
        assertThat(frame.longColumn("count").getLong(0)).isEqualTo(9007199254740993L);
        assertThat(frame.doubleColumn("time_s").countMissing()).isEqualTo(2);
        assertThat(frame.booleanColumn("some").countTrue()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SECONDS | 0.00123456  | 1.235 ms
            SECONDS | 0.00099999  | 1 ms
            SECONDS | -2.5e-6     | -2.5 µs
            SECONDS | 1e-19       | 0 s
            SECONDS | 86400       | 86,400 s
            SIZE    | 65536       | 64 KiB
            SIZE    | 1000        | 1000 B
            BYTES   | 999999      | 1 MB
            COUNT   | 158976      | 158,976
            RATIO   | 2.2857      | 2.29×
            RATIO   | 0.0042      | 0.0042×
            RATIO   | Infinity    | n/a
            SHARE   | 0.000123    | 0.012%
            SHARE   | -1e-17      | 0.0%
            """)
    void numbersAreShownWithTheirUnits(Unit unit, double value, String text) {
        assertThat(unit.format(value)).isEqualTo(text);
    }
}

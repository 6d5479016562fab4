package reprise.internal.report.table;

/**
 * A column of a result table.
 *
 * @param key its name in JSON, CSV and Parquet, which can never change once released
 * @param heading its name for people
 */
public record Column(String key, String heading, Unit unit) {}

/** One model of a result table, which goes out as text, JSON, HTML, CSV and Parquet. */
@NullMarked
package reprise.internal.report.table;

import org.jspecify.annotations.NullMarked;

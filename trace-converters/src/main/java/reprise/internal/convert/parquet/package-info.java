/** Traces as Parquet files, with the columns and header of the Arrow store. */
@NullMarked
package reprise.internal.convert.parquet;

import org.jspecify.annotations.NullMarked;

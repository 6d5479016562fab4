/** A study's findings as words, tables, charts and a workbook. */
@NullMarked
package reprise.internal.study.report;

import org.jspecify.annotations.NullMarked;

/** CSV files as people and spreadsheets save them, read row by row. */
@NullMarked
package dev.storebench.workloads.csv;

import org.jspecify.annotations.NullMarked;

/** SQLite in the trial's process, through sqlite-jdbc: a table with a column for each field. */
@NullMarked
package dev.storebench.adapters.sqlite;

import org.jspecify.annotations.NullMarked;

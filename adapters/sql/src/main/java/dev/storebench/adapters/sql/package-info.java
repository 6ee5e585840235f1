/**
 * What the SQL stores share: reading scripts, finding parameters, rows and transactions over JDBC.
 */
@NullMarked
package dev.storebench.adapters.sql;

import org.jspecify.annotations.NullMarked;

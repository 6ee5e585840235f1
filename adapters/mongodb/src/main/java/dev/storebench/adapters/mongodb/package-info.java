/** MongoDB through its synchronous driver: a document a record, and the recipe for its nodes. */
@NullMarked
package dev.storebench.adapters.mongodb;

import org.jspecify.annotations.NullMarked;

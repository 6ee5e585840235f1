/** PostgreSQL through pgJDBC, and the recipe for one server. */
@NullMarked
package dev.storebench.adapters.postgres;

import org.jspecify.annotations.NullMarked;

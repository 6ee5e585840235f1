/** An embedded store in a child JVM behind a Unix socket, where real signals can hit it. */
@NullMarked
package dev.storebench.engine.embedded;

import org.jspecify.annotations.NullMarked;

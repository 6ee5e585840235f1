/**
 * Sends and counts requests as YCSB's client does, for {@code storebench ycsb}. Start at {@link
 * dev.storebench.engine.ycsb.YcsbDemand}.
 */
@NullMarked
package dev.storebench.engine.ycsb;

import org.jspecify.annotations.NullMarked;

package dev.storebench.workloads.statements;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One statement of an operation.
 *
 * @param name under which later statements find its rows; null if they belong to the answer
 * @param each a list or an earlier statement's name, to run once for each of its rows; or null
 * @param mustReturn whether the request fails if it gives no row, or one that says "not applied"
 * @param usesRows whether it needs an earlier statement's answer, or those after it need its own
 */
record Step(
    Placed placed,
    @Nullable String name,
    @Nullable String each,
    Shaping shaping,
    boolean mustReturn,
    boolean usesRows)
    implements Serializable {}

package dev.storebench.adapters.testkit;

/**
 * A few statements in a store's language, on items that have a text as their key.
 *
 * @param setUp a script that makes the place for items; empty if none is needed
 * @param put stores an item from {@code :key} and {@code :text}, which are texts, {@code :whole},
 *     {@code :real} and {@code :time}
 * @param get gives the item of {@code :key} as one row of its text, whole, real and time, in that
 *     order; and no row if there is none
 * @param rejected one that the language reads and the server rejects, without parameters
 * @param serversWords a part of what the server then says
 */
public record SampleStatements(
    String setUp, String put, String get, String rejected, String serversWords) {}

/**
 * The reports of a run: page, Markdown, CSV and terminal. Figures are worded once, into tables and
 * sentences, and each format only lays those out and escapes them.
 */
@NullMarked
package dev.storebench.results.report;

import org.jspecify.annotations.NullMarked;

/**
 * The unresolved plan that SQL text and DataFrame calls both build: plain data, with names not yet looked up. Read
 * {@code Relation} first.
 */
@NullMarked
package dev.troupe.syntax;

import org.jspecify.annotations.NullMarked;

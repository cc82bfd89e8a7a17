/**
 * Turns a query into stages: {@code sql} parses, {@code analyze} binds names, {@code normalize} applies the rewrites
 * that always pay, and the {@code memo} chooses by cost. Read {@code Optimizer} first.
 */
@NullMarked
package dev.troupe.optimizer;

import org.jspecify.annotations.NullMarked;

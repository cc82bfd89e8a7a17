package dev.troupe.execution.filter;

/** A way to test values against a set. Only a {@link Bloom} takes other values than those that always fit in a long. */
public sealed interface Members permits Bounds, Bitmap, Bloom {}

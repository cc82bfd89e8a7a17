/** End-to-end checks against other engines' answers. They are all tests: read {@code CorpusTest} first. */
@NullMarked
package dev.troupe.conformance;

import org.jspecify.annotations.NullMarked;

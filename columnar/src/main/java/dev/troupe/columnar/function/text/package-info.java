/** Functions of text beyond the basic ones: regular expressions, words, paths into JSON and parts of URLs. */
@NullMarked
package dev.troupe.columnar.function.text;

import org.jspecify.annotations.NullMarked;

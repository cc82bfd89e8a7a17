/** Text that users read: values, tables and hints for misspelt names. Read {@code ValueText} first. */
@NullMarked
package dev.troupe.text;

import org.jspecify.annotations.NullMarked;

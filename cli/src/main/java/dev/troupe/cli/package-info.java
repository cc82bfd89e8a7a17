/** The {@code troupe} command, a class for each subcommand. Read {@code Main} first. */
@NullMarked
package dev.troupe.cli;

import org.jspecify.annotations.NullMarked;

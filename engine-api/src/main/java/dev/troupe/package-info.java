/** What applications use. Read {@code Troupe} first, then {@code Session} and {@code DataFrame}. */
@NullMarked
package dev.troupe;

import org.jspecify.annotations.NullMarked;

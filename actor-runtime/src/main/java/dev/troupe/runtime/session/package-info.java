/** The engine's side of a session: its settings and views, and its statements. Read {@code LocalBackend} first. */
@NullMarked
package dev.troupe.runtime.session;

import org.jspecify.annotations.NullMarked;

/** Troupe on an application's own actor system: a session, a message protocol and streams. Read {@code TroupeExtension} first. */
@NullMarked
package dev.troupe.akka;

import org.jspecify.annotations.NullMarked;

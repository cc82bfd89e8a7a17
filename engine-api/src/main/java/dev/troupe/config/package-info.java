/** The {@code troupe.*} settings. {@code Setting} lists them; {@code Settings} holds their values. */
@NullMarked
package dev.troupe.config;

import org.jspecify.annotations.NullMarked;

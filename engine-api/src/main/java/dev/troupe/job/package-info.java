/** Programs and scripts that run on a cluster, apart from the client that submits them. Read {@code Jobs} first. */
@NullMarked
package dev.troupe.job;

import org.jspecify.annotations.NullMarked;

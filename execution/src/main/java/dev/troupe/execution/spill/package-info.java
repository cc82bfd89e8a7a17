/** Rows on disk, for the operators whose rows do not fit in memory. Read {@code SpillingStore} first, then {@code SpilledRows}. */
@NullMarked
package dev.troupe.execution.spill;

import org.jspecify.annotations.NullMarked;

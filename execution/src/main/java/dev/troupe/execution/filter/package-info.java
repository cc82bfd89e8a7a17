/** Dynamic filters: what a join's build side tells the scans on its probe side. Read {@code DynamicFilter} first. */
@NullMarked
package dev.troupe.execution.filter;

import org.jspecify.annotations.NullMarked;

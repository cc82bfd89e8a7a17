package dev.troupe.syntax;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** What {@code EXPLAIN} can be asked for. */
public enum ExplainOption {
    /** Runs the query, and adds what was measured. */
    ANALYZE,
    /** One tree through all stages. */
    LOGICAL,
    /** A tree for each stage, with its tasks if it ran. */
    DISTRIBUTED,
    /** The logical plans first. */
    EXTENDED,
    /** Each operator's columns and cost. */
    VERBOSE,
    /** The optimizer's estimates. */
    COSTS,
    /** Times and bytes of operators, besides their rows. */
    TIMING,
    /** A {@link dev.troupe.profile.QueryProfile} as JSON, in place of the text. */
    JSON;

    /** The options that are on unless they are turned off, and {@code more}. */
    public static Set<ExplainOption> usualAnd(ExplainOption... more) {
        Set<ExplainOption> options = EnumSet.of(COSTS, TIMING);
        options.addAll(List.of(more));
        return Set.copyOf(options);
    }
}

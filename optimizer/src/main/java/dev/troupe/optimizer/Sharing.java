package dev.troupe.optimizer;

import dev.troupe.optimizer.normalize.rewrite.Expressions;
import dev.troupe.optimizer.normalize.share.Repeat;
import dev.troupe.optimizer.normalize.share.Repeats;
import dev.troupe.optimizer.normalize.share.SharedErrors;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.optimizer.plan.Share;
import dev.troupe.optimizer.switches.Named;
import dev.troupe.optimizer.switches.Switches;
import java.util.List;
import java.util.function.Function;

/**
 * Decides by cost which repeated subplans are computed once. That changes where filters can go, which the memo cannot
 * see, so each choice is planned as a whole query.
 */
final class Sharing {
    static final Named RULE = new Named.Step("ShareCommonSubplans");

    private static final int MOST_TRIALS = 4;

    /** With fewer rows than this in each table, planning again takes longer than running again. */
    private static final long FEWEST_ROWS = 10_000;

    private Sharing() {}

    static Candidate cheapest(Query query, Switches switches, Function<Query, Candidate> planner) {
        List<Repeat> repeats = Repeats.find(query);
        List<Repeat> shared = repeats.stream().filter(Repeat::mustBeShared).toList();
        Candidate best = planner.apply(Repeats.share(query, shared));
        List<Repeat> trials = repeats.stream()
                .filter(repeat -> switches.allows(RULE)
                        && !repeat.mustBeShared()
                        && (switches.costSeed() != 0 || repeat.scansAtLeast(FEWEST_ROWS)))
                .limit(MOST_TRIALS)
                .toList();
        List<Repeat> chosen = List.of();
        for (Repeat repeat : trials) {
            List<Repeat> more = Expressions.concat(chosen, List.of(repeat));
            Candidate trial = planner.apply(Repeats.share(query, Expressions.concat(shared, more)));
            if (trial.cost() < best.cost()
                    && SharedErrors.areImpossible(trial.query(), more)
                    && isShared(repeat, trial.query())) {
                best = trial;
                chosen = more;
            }
        }
        if (!chosen.isEmpty()) {
            best.exploration().rewrites().record(RULE);
        }
        return best;
    }

    private static boolean isShared(Repeat repeat, Query normalized) {
        return Plans.anyMatch(normalized.plan(), plan -> plan instanceof Share share && share.id() == repeat.id());
    }
}

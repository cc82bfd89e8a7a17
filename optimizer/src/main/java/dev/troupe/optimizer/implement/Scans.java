package dev.troupe.optimizer.implement;

import dev.troupe.optimizer.cost.CostModel;
import dev.troupe.optimizer.memo.Distribution;
import dev.troupe.optimizer.memo.Logical;
import dev.troupe.optimizer.memo.Step;
import dev.troupe.optimizer.physical.Deal;
import dev.troupe.optimizer.plan.Scan;
import java.util.List;

/** The distributions in which a table can be read without moving a row. */
final class Scans {
    /** Beyond this much of an even share for the busiest node, buckets are kept whole only where something gains by it. */
    private static final double MOST_UNEVEN = 1.25;

    private final Layouts layouts;
    private final CostModel costs;
    private final int nodes;

    Scans(Layouts layouts, CostModel costs, int nodes) {
        this.layouts = layouts;
        this.costs = costs;
        this.nodes = nodes;
    }

    void offer(Logical.Read read, Contest contest) {
        Distribution required = contest.required();
        boolean whole = required == Distribution.Simple.SINGLE || required == Distribution.Simple.REPLICATED;
        Distribution distribution = nodes == 1
                ? Distribution.Simple.SINGLE
                : whole && layouts.isReplicated(contest.group()) ? required : spread(read.scan(), required);
        contest.offer(costs.price(contest.group(), new Step.Read(read), List.of(), distribution));
    }

    /** How the splits of a chosen scan must be dealt. Buckets stay with their owners if they can, whose caches have them. */
    Deal deal(Scan scan, Distribution distribution) {
        if (distribution instanceof Distribution.Hashed hashed) {
            return new Deal.Buckets(hashed.buckets());
        }
        if (distribution == Distribution.Simple.REPLICATED) {
            return new Deal.Everywhere();
        }
        return layouts.bucketing(scan)
                .map(bucketing -> bucketing.layout().count())
                .filter(this::areEven)
                .<Deal>map(Deal.Buckets::new)
                .orElseGet(Deal.Runs::new);
    }

    private Distribution spread(Scan scan, Distribution required) {
        Distribution.Hashed stored =
                layouts.bucketing(scan).flatMap(Layouts.Bucketing::distribution).orElse(null);
        if (stored == null) {
            return Distribution.Simple.SPREAD;
        }
        if (required instanceof Distribution.Hashed wanted
                && wanted.isBucketed()
                && stored.buckets() % wanted.buckets() == 0) {
            return new Distribution.Hashed(stored.keys(), wanted.buckets());
        }
        return required instanceof Distribution.Grouped || areEven(stored.buckets())
                ? stored
                : Distribution.Simple.SPREAD;
    }

    private boolean areEven(int buckets) {
        return costs.busiestShare(buckets) * nodes <= MOST_UNEVEN;
    }
}

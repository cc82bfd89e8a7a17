package dev.troupe.optimizer.normalize.share;

import dev.troupe.columnar.expression.And;
import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.expression.Expression;
import dev.troupe.optimizer.normalize.rewrite.Expressions;
import dev.troupe.optimizer.plan.Assignment;
import dev.troupe.optimizer.plan.Filter;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Project;
import dev.troupe.optimizer.plan.Share;
import dev.troupe.optimizer.plan.SharedRead;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A read of a share, with the conjuncts that stand directly above it. */
record Reader(SharedRead read, List<Expression> conjuncts) {

    /** Those of one share within a plan. */
    static List<Reader> of(Share share, Plan plan) {
        List<Reader> readers = new ArrayList<>();
        collect(share.id(), plan, readers);
        return readers;
    }

    /** The safe conjuncts of each reader, in terms of the producer's columns. */
    static AnyOf wanted(Share share, List<Reader> readers) {
        return AnyOf.of(readers.stream()
                .map(reader -> {
                    Map<ColumnRef, Expression> sources = new Project(
                                    reader.read, Assignment.zip(reader.read.output(), share.columns()))
                            .definitions();
                    return reader.conjuncts.stream()
                            .filter(Expressions::isSafe)
                            .map(conjunct -> conjunct.substitute(sources))
                            .toList();
                })
                .toList());
    }

    private static void collect(int id, Plan plan, List<Reader> readers) {
        if (plan instanceof Filter(SharedRead read, Expression predicate) && read.id() == id) {
            readers.add(new Reader(read, And.conjuncts(predicate)));
        } else if (plan instanceof SharedRead read && read.id() == id) {
            readers.add(new Reader(read, List.of()));
        } else {
            plan.inputs().forEach(input -> collect(id, input, readers));
        }
    }
}

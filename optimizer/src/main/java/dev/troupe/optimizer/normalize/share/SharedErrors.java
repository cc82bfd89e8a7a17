package dev.troupe.optimizer.normalize.share;

import dev.troupe.columnar.expression.ColumnSet;
import dev.troupe.optimizer.normalize.rewrite.Expressions;
import dev.troupe.optimizer.plan.Plan;
import dev.troupe.optimizer.plan.Plans;
import dev.troupe.optimizer.plan.Query;
import dev.troupe.optimizer.plan.Share;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A share computes every column that some reader needs for every row that some reader wants. That may be a value which
 * no reader asks for, and so an error which the copies would not have raised.
 */
public final class SharedErrors {
    private SharedErrors() {}

    /** Whether it is certain that sharing these repeats has added no error to a normalized query. */
    public static boolean areImpossible(Query query, List<Repeat> repeats) {
        Set<Integer> ids = repeats.stream().map(Repeat::id).collect(Collectors.toSet());
        ColumnSet used = columnsRead(query.plan()).union(ColumnSet.of(query.output()));
        return !Plans.anyMatch(
                query.plan(),
                plan -> plan instanceof Share share
                        && ids.contains(share.id())
                        && Plans.anyMatch(share.producer(), Plans::canFail)
                        && !isAllWanted(share, used));
    }

    /** Either one reader wants all, or the readers divide whole rows among them by the values of one column. */
    private static boolean isAllWanted(Share share, ColumnSet used) {
        List<Reader> readers = Reader.of(share, share.body());
        if (readers.isEmpty()) {
            return true;
        }
        AnyOf any = Reader.wanted(share, readers);
        boolean divided =
                ColumnSet.of(any.own().stream().flatMap(List::stream).toList()).size() == 1;
        for (int i = 0; i < readers.size(); i++) {
            Reader reader = readers.get(i);
            boolean wholeRows = used.containsAll(ColumnSet.of(reader.read().output()))
                    && reader.conjuncts().stream().allMatch(Expressions::isSafe);
            if (wholeRows && any.own().get(i).isEmpty()) {
                return true;
            }
            divided &= wholeRows;
        }
        return divided;
    }

    private static ColumnSet columnsRead(Plan plan) {
        ColumnSet read = ColumnSet.of(Plans.expressions(plan));
        for (Plan input : plan.inputs()) {
            read = read.union(columnsRead(input));
        }
        return read;
    }
}

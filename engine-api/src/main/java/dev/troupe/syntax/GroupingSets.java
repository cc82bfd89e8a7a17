package dev.troupe.syntax;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A GROUP BY of several groupings at once.
 *
 * @param keys the keys of all sets, in the order of their bits in {@code grouping_id()}; one may stand twice
 */
public record GroupingSets(List<Expr> keys, List<List<Expr>> sets, Origin origin) {
    public static final int MOST_SETS = 4096;

    public GroupingSets {
        checkCount(sets.size(), origin);
    }

    /** The one set of these keys. */
    public static GroupingSets of(List<Expr> keys, Origin origin) {
        return new GroupingSets(keys, List.of(keys), origin);
    }

    /** All elements, then all but the last, and so on down to none. An element is keys that go together. */
    public static GroupingSets rollup(List<List<Expr>> elements, Origin origin) {
        checkCount(elements.size() + 1L, origin);
        List<List<Expr>> sets = IntStream.rangeClosed(0, elements.size())
                .mapToObj(dropped -> flatten(elements.subList(0, elements.size() - dropped)))
                .toList();
        return new GroupingSets(sets.getFirst(), sets, origin);
    }

    /** Every subset of the elements. */
    public static GroupingSets cube(List<List<Expr>> elements, Origin origin) {
        return elements.stream()
                .map(element -> rollup(List.of(element), origin))
                .reduce(of(List.of(), origin), GroupingSets::times);
    }

    /** The sets of all parts, one part after another. */
    public static GroupingSets union(List<GroupingSets> parts, Origin origin) {
        return new GroupingSets(
                flatten(parts.stream().map(GroupingSets::keys).toList()),
                flatten(parts.stream().map(GroupingSets::sets).toList()),
                origin);
    }

    /** Each of these sets joined with each of the others. */
    public GroupingSets times(GroupingSets others) {
        checkCount((long) sets.size() * others.sets.size(), origin);
        return new GroupingSets(
                flatten(List.of(keys, others.keys)),
                sets.stream()
                        .flatMap(own -> others.sets.stream().map(other -> flatten(List.of(own, other))))
                        .toList(),
                origin);
    }

    private static <T> List<T> flatten(List<List<T>> lists) {
        return lists.stream().flatMap(List::stream).toList();
    }

    private static void checkCount(long sets, Origin origin) {
        if (sets > MOST_SETS) {
            throw new TroupeException(
                    ErrorCode.LIMIT_EXCEEDED, "GROUP BY has more than " + MOST_SETS + " grouping sets.", origin);
        }
    }
}

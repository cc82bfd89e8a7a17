package dev.troupe.execution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.columnar.expression.ColumnRef;
import dev.troupe.columnar.hash.Hashing;
import dev.troupe.columnar.vector.Values;
import dev.troupe.optimizer.physical.Operator;
import dev.troupe.optimizer.plan.SortKey;
import dev.troupe.types.Primitive;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SortTest {
    @Test
    void sortsAsAComparatorDoes() {
        for (int seed = 0; seed < 200; seed++) {
            Random random = new Random(Hashing.of(seed));
            Trial trial = new Trial(random, pick(random, 0, 1, 20, 300, 2000), pick(random, 1, 3, 1000));
            trial.check(new Operator.Sort(trial.keys), trial.sorted());
        }
    }

    @Test
    void sortsLargeInputsInParallel() {
        for (int seed = 0; seed < 4; seed++) {
            Trial trial = new Trial(new Random(Hashing.of(seed + 1)), 70_000, 1000);
            trial.check(new Operator.Sort(trial.keys), trial.sorted());
        }
    }

    @Test
    void topNIsAWindowOfTheSortedRows() {
        for (int seed = 0; seed < 150; seed++) {
            Random random = new Random(Hashing.of(seed));
            Trial trial = new Trial(random, pick(random, 0, 5, 4000, 4000), pick(random, 2, 100));
            long count = seed % 25 == 0 ? Long.MAX_VALUE : pick(random, 0, 1, 10, 10, 600);
            long offset = pick(random, 0, 0, 3, 100);
            trial.check(
                    new Operator.TopN(List.of(), trial.keys, count, offset),
                    trial.sorted().stream().skip(offset).limit(count).toList());
        }
    }

    @Test
    void topNRanksWithinEachPartition() {
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(Hashing.of(seed));
            Trial trial = new Trial(random, pick(random, 0, 30, 4000), 100);
            int count = pick(random, 1, 3, 50);
            int offset = pick(random, 0, 2);
            List<SortKey> order = trial.keys.subList(1, trial.keys.size());
            Map<Object, List<List<Object>>> partitions = new TreeMap<>(Comparator.nullsFirst(Values::compare));
            trial.sorted()
                    .forEach(row -> partitions
                            .computeIfAbsent(row.getFirst(), _ -> new ArrayList<>())
                            .add(row));

            List<List<Object>> rows = new ArrayList<>(
                    trial.run(new Operator.TopN(List.of(trial.columns.getFirst()), order, count, offset)));

            rows.sort(trial.comparator());
            trial.compare(
                    rows,
                    partitions.values().stream()
                            .flatMap(
                                    partition -> partition.stream().skip(offset).limit(count))
                            .sorted(trial.comparator())
                            .toList());
        }
    }

    /** Random keys, and rows that have those and then their own number. One trial in three spills. */
    private static final class Trial {
        final TestNode node;
        final List<ColumnRef> columns = new ArrayList<>();
        final List<SortKey> keys = new ArrayList<>();
        final List<List<Object>> rows;

        Trial(Random random, int size, int batchRows) {
            node = TestNode.spilling(
                    pick(random, 1, 2, 4),
                    batchRows,
                    random.nextInt(3) > 0 ? Long.MAX_VALUE : pick(random, 0, 4, 16) * (long) size);
            List<Samples> kinds = Stream.generate(() -> Samples.any(random))
                    .limit(1 + random.nextInt(3))
                    .toList();
            for (Samples kind : kinds) {
                columns.add(node.column(kind.type));
                keys.add(new SortKey(columns.getLast(), random.nextBoolean(), random.nextBoolean()));
            }
            columns.add(node.column(Primitive.BIGINT));
            List<List<Object>> values = Samples.rows(
                    kinds, size, pick(random, 2, 10, 100, 100_000), pick(random, 0, 0, 1, 200) / 1000.0, random);
            rows = IntStream.range(0, size)
                    .mapToObj(i -> Stream.concat(values.get(i).stream(), Stream.of((long) i))
                            .toList())
                    .toList();
        }

        Comparator<List<Object>> comparator() {
            Comparator<List<Object>> order = (_, _) -> 0;
            for (SortKey key : keys) {
                int column = columns.indexOf(key.column());
                Comparator<Object> ascending = Values::compare;
                Comparator<Object> values = key.ascending() ? ascending : ascending.reversed();
                order = order.thenComparing(
                        row -> row.get(column),
                        key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
            }
            return order;
        }

        List<List<Object>> sorted() {
            return rows.stream().sorted(comparator()).toList();
        }

        List<List<Object>> run(Operator operator) {
            return node.run(node.node(operator, columns, node.read(columns, rows)));
        }

        void check(Operator operator, List<List<Object>> expected) {
            compare(run(operator), expected);
        }

        /** Ties may fall either way, so each row must have the expected keys, and be a whole row of the input, once. */
        void compare(List<List<Object>> actual, List<List<Object>> expected) {
            assertThat(actual).as("%s", keys).hasSameSizeAs(expected);
            Comparator<List<Object>> order = comparator();
            assertThat(IntStream.range(0, actual.size())
                            .filter(i -> order.compare(actual.get(i), expected.get(i)) != 0))
                    .as("rows out of place by %s", keys)
                    .isEmpty();
            assertThat(actual).allMatch(row -> row.equals(rows.get(((Long) row.getLast()).intValue())));
            assertThat(actual.stream().map(List::getLast).distinct().count()).isEqualTo(actual.size());
        }
    }

    private static int pick(Random random, int... choices) {
        return choices[random.nextInt(choices.length)];
    }
}

package dev.troupe.runtime.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.optimizer.physical.PlanNode;
import dev.troupe.optimizer.physical.Routing;
import dev.troupe.runtime.Plans;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** A shuffle among more workers than a task's report can list partitions for. */
class WiringTest {
    private static final int WORKERS = 60;
    private static final int HOT = 7;

    private final Plans plans = new Plans();

    @Test
    void everyFeedWithRowsIsReadOnceThoughTheSizesAreOnlySummaries() {
        int build = plans.stage(plans.numbers(10, 1), false, Plans.HASH);
        int probe = plans.stage(plans.numbers(10, 1), false, Plans.HASH);
        Course course = course(plans.semiJoin(plans.read(probe), build, 1));
        Random random = new Random(1);
        long[][] written = new long[WORKERS][WORKERS];
        for (long[] task : written) {
            for (int left = List.of(0, 3, 200).get(random.nextInt(3)); left > 0; left--) {
                task[random.nextInt(WORKERS)]++;
                task[HOT]++;
            }
        }
        course.schedule().begin();
        finish(course, build, _ -> new long[WORKERS]);
        finish(course, probe, task -> written[task]);

        int[][] reads = new int[WORKERS][WORKERS];
        Set<TaskId> readersOfHot = new HashSet<>();
        Function<TaskId, Wiring> wiring = course.wiring();
        for (TaskId reader : course.placement().tasks(probe + 1)) {
            assertThat(wiring.apply(reader).inputs().get(build).feeds().shares())
                    .isEmpty();
            for (Share share : wiring.apply(reader).inputs().get(probe).feeds().shares()) {
                share.tasks().stream().forEach(task -> reads[task][share.partition()]++);
                if (share.partition() == HOT) {
                    readersOfHot.add(reader);
                }
            }
        }

        assertThat(readersOfHot).hasSizeGreaterThan(10);
        for (int task = 0; task < WORKERS; task++) {
            boolean listed =
                    LongStream.of(written[task]).filter(rows -> rows > 0).count() <= 4;
            for (int partition = 0; partition < WORKERS; partition++) {
                int least = Long.signum(written[task][partition]);
                assertThat(reads[task][partition]).isBetween(least, listed ? least : 1);
            }
        }
    }

    @Test
    void onlyTasksThatHaveMovedAreNamed() {
        int source = plans.stage(plans.numbers(10, 1), false, new Routing.All());
        Course course = course(plans.read(source));
        course.schedule().begin();
        course.schedule().lost(course.moveFrom(Set.of(HOT))::contains);
        finish(course, source, _ -> new long[] {1});

        Holders holders = course.wiring()
                .apply(new TaskId(source + 1, 0))
                .inputs()
                .get(source)
                .feeds()
                .holders();
        assertThat(holders).isEqualTo(new Holders(source, 1, Map.of(HOT, new Holders.Holder(0, 2))));
    }

    private Course course(PlanNode root) {
        return new Course(new Placement(plans.result(root, false), WORKERS, 0), 100, Long.MAX_VALUE);
    }

    private static void finish(Course course, int stage, IntFunction<long[]> rows) {
        course.placement()
                .tasks(stage)
                .forEach(task ->
                        course.finished(course.schedule().attempt(task), OutputSize.of(rows.apply(task.index()))));
    }
}

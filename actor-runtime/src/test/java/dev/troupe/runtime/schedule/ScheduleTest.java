package dev.troupe.runtime.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.optimizer.physical.Routing;
import dev.troupe.runtime.Plans;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScheduleTest {
    private static final Schedule.Step NOTHING = new Schedule.Step(List.of(), List.of());

    @Test
    void stagesStartAfterAllTheirInputsAndOutputsOutliveAllTheirReaders() {
        Plans plans = new Plans();
        int shared = plans.stage(plans.numbers(10, 1), false, new Routing.Stay());
        int other = plans.stage(plans.numbers(10, 1), true, new Routing.All());
        int middle = plans.stage(plans.union(plans.read(shared), plans.read(other)), true, new Routing.All());
        int last = middle + 1;
        Schedule schedule = new Schedule(
                new Placement(plans.result(plans.union(plans.read(shared), plans.read(middle)), true), 2, 0));

        assertThat(schedule.first()).containsExactly(shared, other);
        assertThat(finish(schedule, other, 0)).isEqualTo(NOTHING);
        assertThat(finish(schedule, shared, 0)).isEqualTo(NOTHING);
        assertThat(finish(schedule, shared, 0)).as("a repeated report").isEqualTo(NOTHING);
        assertThat(finish(schedule, shared, 1)).isEqualTo(new Schedule.Step(List.of(middle), List.of()));
        assertThat(finish(schedule, middle, 0)).isEqualTo(new Schedule.Step(List.of(last), List.of(other)));
        assertThat(schedule.isComplete()).isFalse();
        assertThat(finish(schedule, last, 0)).isEqualTo(new Schedule.Step(List.of(), List.of(shared, middle)));
        assertThat(schedule.isComplete()).isTrue();
    }

    private static Schedule.Step finish(Schedule schedule, int stage, int task) {
        return schedule.finished(new TaskId(stage, task), List.of(1L));
    }
}

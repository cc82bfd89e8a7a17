package dev.troupe.columnar.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
    private final MemoryBudget budget = new MemoryBudget(100);

    @Test
    void closingAnAccountFreesThoseBelowIt() {
        Reservation task = budget.open("task");
        Reservation join = task.child("join");
        join.grow(60);
        join.shrink(20);
        assertThat(task.bytes()).isEqualTo(40);

        task.close();
        join.grow(10);
        join.shrink(40);

        assertThat(budget.reserved()).isZero();
    }

    @Test
    void aCacheGivesWayButNeverPushes() {
        Reservation cache = budget.open("cache");
        budget.register(bytes -> {
            long freed = Math.min(bytes, cache.bytes());
            cache.shrink(freed);
            return freed;
        });
        assertThat(cache.tryGrow(80)).isTrue();

        budget.open("sort").grow(70);

        assertThat(cache.bytes()).isEqualTo(30);
        assertThat(cache.tryGrow(1)).isFalse();
        assertThatThrownBy(() -> budget.open("hash join").grow(31))
                .hasMessageContainingAll("OUT_OF_MEMORY", "hash join", "troupe.memory.limit");
        assertThat(budget.reserved()).isEqualTo(70);
    }
}

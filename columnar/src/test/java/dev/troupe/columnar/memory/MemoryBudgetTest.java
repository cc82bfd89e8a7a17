package dev.troupe.columnar.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MemoryBudgetTest {
    private final MemoryBudget budget = new MemoryBudget(100);

    private final class Cache implements MemoryBudget.Reclaimable {
        final Reservation account = budget.openCache("cache", this);

        @Override
        public long reclaim(long bytes) {
            long freed = Math.min(bytes, account.bytes());
            account.shrink(freed);
            return freed;
        }
    }

    @Test
    void theLargestHolderIsTheFirstToSpillAndCachesDoNotCount() {
        new Cache().account.grow(40);
        Reservation large = budget.open("large");
        Reservation small = budget.open("small");
        large.grow(30);
        assertThat(large.tryPledge(20)).isTrue();
        assertThat(small.tryPledge(21)).isFalse();
        assertThat(small.tryPledge(15)).isTrue();
        assertThat(large.tryPledge(20)).isFalse();

        large.close();
        assertThat(small.tryPledge(50)).isTrue();
    }

    @Test
    void spillFilesHaveNoNameAndEndWithTheirAccount(@TempDir Path directory) {
        MemoryBudget limited = spillingTo(directory.resolve("new"));
        Reservation task = limited.open("task");
        SpillFile file = task.child("sort").file();
        SpillFile.Extent first = file.append(new byte[] {1, 2, 3});
        SpillFile.Extent second = file.append(new byte[] {4, 5});

        assertThat(file.read(second)).containsExactly(4, 5);
        assertThat(task.spilled()).isEqualTo(5);
        assertThat(directory.resolve("new")).isEmptyDirectory();
        assertThatThrownBy(() -> file.read(new SpillFile.Extent(1, 3, first.checksum())))
                .hasMessageContaining("checksum");
        assertThatThrownBy(() -> file.append(new byte[6]))
                .hasMessageContainingAll("SPILL_FAILED", "sort", "troupe.spill.limit");
        task.abandon();
        assertThatThrownBy(() -> file.read(first)).hasMessageContaining("QUERY_CANCELLED");

        task.close();
        assertThat(limited.disk().files()).isZero();
        try (Reservation next = limited.open("next")) {
            assertThat(next.file().append(new byte[10]).offset()).isZero();
        }
    }

    @Test
    void aDirectoryThatCannotBeWrittenIsNamed(@TempDir Path directory) throws IOException {
        Path taken = Files.createFile(directory.resolve("taken"));

        assertThatThrownBy(() -> spillingTo(taken).open("sort").file().append(new byte[1]))
                .hasMessageContainingAll("SPILL_FAILED", taken.toString(), "troupe.spill.directory");
    }

    private static MemoryBudget spillingTo(Path directory) {
        return new MemoryBudget(Settings.DEFAULTS
                .with(Setting.SPILL_DIRECTORY.key(), directory.toString())
                .with(Setting.SPILL_LIMIT.key(), "10"));
    }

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
        Reservation cache = new Cache().account;
        assertThat(cache.tryGrow(80)).isTrue();

        budget.open("sort").grow(70);

        assertThat(cache.bytes()).isEqualTo(30);
        assertThat(cache.tryGrow(1)).isFalse();
        assertThatThrownBy(() -> budget.open("hash join").grow(31))
                .hasMessageContainingAll("OUT_OF_MEMORY", "hash join", "troupe.memory.limit");
        assertThat(budget.reserved()).isEqualTo(70);
    }
}

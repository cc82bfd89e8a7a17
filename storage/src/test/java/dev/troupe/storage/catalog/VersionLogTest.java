package dev.troupe.storage.catalog;

import static dev.troupe.storage.TestStorage.assertFails;
import static dev.troupe.storage.TestStorage.namesIn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.ErrorCode;
import dev.troupe.storage.store.LocalFiles;
import dev.troupe.storage.store.LocalStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two logs on one warehouse share nothing but its files, as two processes would. */
class VersionLogTest {
    @TempDir
    private Path root;

    @Test
    void ofTwoWritersFromOneVersionOnlyTheFirstCommits() {
        VersionLog first = open();
        VersionLog second = open();
        Version base = second.latest();

        assertThat(root).isEmptyDirectory();
        assertThat(append(first, first.latest(), "a")).isTrue();
        assertThat(append(second, base, "b")).isFalse();
        assertThat(second.latest().schemas()).containsExactly("a");
    }

    @Test
    void oldVersionsGoAndAWriterThatSleptThroughThemDoesNotBelieveThatItWon() {
        VersionLog busy = open();
        VersionLog sleeper = open();
        append(busy, busy.latest(), "first");
        Version stale = sleeper.latest();
        for (int i = 0; i < 104; i++) {
            append(busy, busy.latest(), "s" + i);
        }
        busy.clean();

        assertThat(namesIn(root.resolve("warehouse/_catalog"))).hasSize(100).doesNotContain("v5.json");
        assertFails(ErrorCode.COMMIT_UNCERTAIN, () -> append(sleeper, stale, "late"));
        assertThat(sleeper.latest().schemas()).containsExactly("s103");
        assertThat(open().latest().number()).isEqualTo(105);
    }

    @Test
    void noticesThatTheWarehouseWasRemoved() throws IOException {
        VersionLog log = open();
        append(log, log.latest(), "a");
        LocalFiles.deleteTree(root.resolve("warehouse"));

        assertThat(log.latest()).isEqualTo(Version.EMPTY);
    }

    @Test
    void removesNothingOutsideTheCatalogsOwnDirectories() throws IOException {
        Path mine = Files.createFile(root.resolve("mine"));
        VersionLog log = open();
        log.tryAppend(
                log.latest(),
                new TreeSet<>(),
                new TreeMap<>(),
                List.of("../mine", "managed/../../mine", "_catalog", ""));
        log.clean();

        assertThat(mine).exists();
        assertThat(log.latest().number()).isEqualTo(1);
    }

    private VersionLog open() {
        return new VersionLog(new Warehouse(root.resolve("warehouse").toString(), new LocalStore()), Duration.ZERO);
    }

    private static boolean append(VersionLog log, Version base, String schema) {
        return log.tryAppend(base, new TreeSet<>(Set.of(schema)), new TreeMap<>(), List.of());
    }
}

package dev.troupe.columnar.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TemporaryDirectoryTest {
    @Test
    void whatADeadProcessLeftGoesAndNothingElse(@TempDir Path folder) throws IOException {
        Path dead = Files.createDirectories(folder.resolve("troupe-scratch-0-1/table"))
                .getParent();
        Files.createFile(dead.resolve("table/rows.orc"));
        Files.createFile(dead.resolve(".lock"));
        Path starting = Files.createDirectory(folder.resolve("troupe-scratch-0-2"));
        Path alive = Files.createDirectory(folder.resolve("troupe-scratch-0-3"));
        try (FileChannel held =
                        FileChannel.open(alive.resolve(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                var _ = held.lock();
                TemporaryDirectory first = TemporaryDirectory.createIn(folder);
                TemporaryDirectory second = TemporaryDirectory.createIn(folder)) {
            Files.createFile(second.path().resolve("file"));
            assertThat(folder.toFile().listFiles())
                    .containsExactlyInAnyOrder(
                            starting.toFile(),
                            alive.toFile(),
                            first.path().toFile(),
                            second.path().toFile());
        }
        assertThat(folder.toFile().listFiles()).containsExactlyInAnyOrder(starting.toFile(), alive.toFile());
    }
}

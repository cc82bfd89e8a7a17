package dev.troupe.runtime.code;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import akka.actor.typed.ActorSystem;
import dev.troupe.cluster.ActorSystems;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CodeLibraryTest {
    record Root(List<Leaf> leaves) {}

    record Leaf() {}

    @TempDir
    Path directory;

    private final ActorSystem<Void> system = ActorSystems.local();
    private final CodeLibrary home = new CodeLibrary(system);
    private final CodeLibrary worker = new CodeLibrary(system);

    @AfterEach
    void close() {
        ActorSystems.terminate(List.of(system));
        home.close();
        worker.close();
    }

    @Test
    void aWorkerPullsAJarInChunksAndDropsItsLoaderWithTheLastSession() throws IOException {
        byte[] bytes = new byte[1_000_003];
        new Random(1).nextBytes(bytes);
        Artifact jar = Artifact.of(Files.write(directory.resolve("jar"), bytes));
        try (ArtifactStore.Draft draft = home.store().draft(jar)) {
            assertThat(draft.append(bytes)).isTrue();
        }
        home.offer("first", "key", List.of(jar));
        home.offer("second", "key", List.of(jar));
        home.withdraw("first");

        worker.load(home.describe(Set.of("key", "unknown")), Runnable::run).join();

        assertThat(worker.store().hold(jar)).hasBinaryContent(bytes);
        assertThat(worker.loaders()).isOne();
        home.withdraw("second");
        await().until(() -> worker.loaders() + home.loaders() == 0);
    }

    @Test
    void bytesThatAreNotWhatTheirNameSaysAreNotKept() throws IOException {
        Artifact jar = Artifact.of(Files.write(directory.resolve("jar"), new byte[] {1, 2}));
        for (byte[] wrong : List.of(new byte[] {2, 1}, new byte[] {1, 2, 3}, new byte[0])) {
            try (ArtifactStore.Draft draft = home.store().draft(jar)) {
                assertThatThrownBy(() -> draft.append(wrong)).hasMessageContaining("digest");
            }
        }
        assertThat(home.store().has(jar)).isFalse();
        assertThatThrownBy(() -> new Artifact("../token", 1)).hasMessageContaining("SHA-256");
    }

    @Test
    void looseClassesAreFollowedThroughSignaturesAndPackedOnce() throws IOException {
        LooseClasses loose = new LooseClasses();
        Path jar = directory.resolve("loose.jar");
        Set<String> roots = Set.of(Root.class.getName());

        assertThat(loose.writeJar(getClass().getClassLoader(), roots, jar)).isTrue();

        try (ZipFile packed = new ZipFile(jar.toFile())) {
            assertThat(packed.stream().map(ZipEntry::getName))
                    .contains("dev/troupe/runtime/code/CodeLibraryTest$Leaf.class")
                    .noneMatch(
                            name -> name.contains("JobsTest") || name.startsWith("java/") || name.startsWith("org/"));
        }
        assertThat(loose.writeJar(getClass().getClassLoader(), roots, jar)).isFalse();
    }
}

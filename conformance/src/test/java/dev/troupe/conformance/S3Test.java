package dev.troupe.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.troupe.Session;
import dev.troupe.Troupe;
import dev.troupe.config.Setting;
import dev.troupe.storage.store.ByteSource;
import dev.troupe.storage.store.FileStore;
import dev.troupe.storage.store.FileStores;
import dev.troupe.storage.store.NewFile;
import dev.troupe.storage.table.FileIdentity;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class S3Test {
    private static Session troupe;
    private static FileStore store;
    private static String bucket;

    @BeforeAll
    static void open() {
        if (System.getenv("TROUPE_TEST_S3") != null) {
            bucket = TestS3.newBucket();
            troupe = Troupe.builder()
                    .config(Setting.S3_ENDPOINT.key(), TestS3.endpoint())
                    .open();
            store = new FileStores(troupe.settings());
        }
    }

    @BeforeEach
    void needsAServer() {
        TestS3.endpoint();
    }

    @AfterAll
    static void close() {
        if (troupe != null) {
            troupe.close();
            store.close();
        }
    }

    @Test
    void exactlyOneWriterCreatesAName() {
        String path = bucket + "/race/v1";
        List<Integer> winners = IntStream.range(0, 6)
                .parallel()
                .filter(i -> store.createIfAbsent(path, new byte[] {(byte) i}))
                .boxed()
                .toList();
        assertThat(winners).hasSize(1);
        assertThat(store.read(store.find(path).orElseThrow()))
                .containsExactly(winners.getFirst().byteValue());
    }

    @Test
    void uploadsInPartsAndReadsRanges() throws IOException {
        byte[] content = new byte[11 << 20];
        Random random = new Random(1);
        random.nextBytes(content);
        try (NewFile file = store.create(bucket + "/large")) {
            for (int at = 0; at < content.length; at += 1 << 20) {
                file.stream().write(content, at, 1 << 20);
            }
            assertThat(store.find(file.path())).isEmpty();
            file.finish();
        }
        FileIdentity file = store.find(bucket + "/large").orElseThrow();
        assertThat(Arrays.equals(store.read(file), content)).isTrue();
        try (ByteSource source = store.open(file)) {
            for (int i = 0; i < 20; i++) {
                byte[] range = new byte[random.nextInt(400_000)];
                int from = random.nextInt(content.length - range.length);
                source.read(from, range, 0, range.length);
                assertThat(Arrays.equals(range, 0, range.length, content, from, from + range.length))
                        .isTrue();
            }
        }
    }

    @Test
    void listsMoreThanAPage() {
        IntStream.range(0, 1005).parallel().forEach(i -> store.createIfAbsent(bucket + "/many/" + i, new byte[0]));
        assertThat(store.list(bucket + "/many").files()).hasSize(1005);
    }

    @Test
    void simultaneousOverwritesDoNotMix() {
        String path = bucket + "/contested";
        IntStream.range(0, 4)
                .parallel()
                .forEach(_ -> troupe.range(10).write().mode("overwrite").json(path));
        assertThat(troupe.read().json(path).count()).isEqualTo(10);
    }

    @Test
    void writesWholeOrNotAtAll() {
        String path = bucket + "/out";
        troupe.sql("SELECT id, id % 2 AS `odd one` FROM range(10)")
                .write()
                .partitionBy("odd one")
                .json(path);
        assertThatThrownBy(() -> troupe.range(1).write().json(path)).hasMessageContaining("already exists");
        assertThatThrownBy(() -> troupe.sql("SELECT 1 / (id - 9000) AS id FROM range(9001)")
                        .write()
                        .mode("overwrite")
                        .json(path))
                .hasMessageContaining("zero");
        assertThat(troupe.read().json(path).filter("`odd one` = 1").count()).isEqualTo(5);

        troupe.read().json(path).filter("id < 3").write().mode("overwrite").json(path);
        troupe.read().json(path).write().mode("append").json(path);
        assertThat(troupe.read().json(bucket + "/ou?").count()).isEqualTo(6);
        assertThat(store.listTree(path))
                .allSatisfy(file -> assertThat(file.path()).matches(".*/out/(_SUCCESS|part-[-\\w]+\\.json)"));

        troupe.read().json(path).write().format("csv").saveAsFile(bucket + "/one.csv.gz");
        assertThat(troupe.read().csv(bucket + "/one.csv.gz").count()).isEqualTo(6);
    }
}

package dev.troupe.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.troupe.Session;
import dev.troupe.config.Settings;
import dev.troupe.runtime.session.LocalBackend;
import dev.troupe.spi.Result;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.parallel.Isolated;

/** An engine with one place in each line, and room for two queries to wait. */
@Timeout(60)
@Isolated
class AdmissionTest {
    private static final String ENDLESS = "SELECT max(hash(id)) FROM range(1000000000000000)";
    private static final String STREAM = "SELECT id FROM range(1000000000000000)";
    private static final String LARGE = "SELECT count(*) FROM range(2000000) WHERE id % 2 = 0";

    @AutoClose
    private static final Engine ENGINE = Engine.start(Settings.DEFAULTS
            .with("troupe.query.max-running", "1")
            .with("troupe.query.max-queued", "2")
            .with("troupe.cache.size", "0"));

    @AutoClose
    private final Session troupe = new Session(LocalBackend.sharing(ENGINE, Settings.DEFAULTS));

    @AfterEach
    void nothingStaysReserved() {
        assertThat(node().budget().reserved()).isZero();
        assertThat(node().admission().waiting()).isZero();
    }

    @Test
    void largeQueriesWaitInABoundedLineThatSmallOnesPass() {
        try (Result running = planned(ENDLESS);
                Result cancelled = planned(LARGE);
                Result waiting = planned(LARGE)) {
            assertThat(node().admission().waiting()).isEqualTo(2);
            assertThatThrownBy(() -> troupe.sql(LARGE).first())
                    .hasMessageContainingAll("TOO_MANY_QUERIES", "troupe.query.max-queued");
            assertThat(troupe.sql("SELECT sum(id) FROM range(10)").first().getLong(0))
                    .isEqualTo(45);

            cancelled.cancel();
            assertThatThrownBy(cancelled::next).hasMessageContaining("QUERY_CANCELLED");
            assertThat(node().admission().waiting()).isOne();
            running.cancel();
            assertThat(waiting.next().getLong(0)).isEqualTo(1_000_000);
        }
    }

    @Test
    void aResultThatNobodyReadsKeepsNoPlace() {
        try (Result stream = planned(STREAM);
                Result finished = planned(LARGE)) {
            assertThat(troupe.sql(LARGE).first().getLong(0)).isEqualTo(1_000_000);
            assertThat(stream.next()).isNotNull();
            assertThat(finished.next().getLong(0)).isEqualTo(1_000_000);
        }
    }

    @Test
    void theQueriesWithinAStatementNeedOnlyOnePlace() {
        troupe.sql(
                "CREATE TABLE steps AS WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 4) SELECT n FROM r");
        assertThat(troupe.sql("SELECT sum(n) FROM steps").first().getLong(0)).isEqualTo(10);
    }

    @Test
    void aTimeoutEndsQueriesAndCommandsWhetherTheyRunOrWait() {
        troupe.sql("SET troupe.query.timeout = 100ms");
        assertThatThrownBy(() -> troupe.sql(ENDLESS).first()).hasMessageContainingAll("QUERY_TIMEOUT", "100 ms");
        assertThatThrownBy(() -> troupe.sql("CREATE TABLE late AS SELECT max(hash(id)) m FROM range(1000000000000000)"))
                .hasMessageContaining("QUERY_TIMEOUT");

        troupe.sql("SET troupe.query.timeout = 0");
        assertThatThrownBy(() -> troupe.sql("SELECT * FROM late").first())
                .hasMessageContaining("TABLE_OR_VIEW_NOT_FOUND");
        try (Result _ = planned(ENDLESS)) {
            troupe.sql("SET troupe.query.timeout = 1ns");
            assertThatThrownBy(() -> troupe.sql(LARGE).first()).hasMessageContaining("QUERY_TIMEOUT");
            troupe.sql("RESET troupe.query.timeout");
        }
        assertThatThrownBy(() -> troupe.sql("SET troupe.query.timeout = -1s"))
                .hasMessageContaining("INVALID_SETTING_VALUE");
    }

    @Test
    void aResultThatIsDroppedWithoutBeingClosedIsFreed() {
        assertThat(planned(STREAM).next()).isNotNull();
        await().until(() -> {
            System.gc();
            return node().budget().reserved() == 0;
        });
    }

    private Result planned(String sql) {
        Result result = troupe.execute(sql, Map.of());
        assertThat(result.schema().size()).isOne();
        return result;
    }

    private static NodeResources node() {
        return ENGINE.members().getFirst().resources();
    }
}

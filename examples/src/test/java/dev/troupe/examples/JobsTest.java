package dev.troupe.examples;

import static dev.troupe.functions.sum;
import static org.assertj.core.api.Assertions.assertThat;

import dev.troupe.DataFrame;
import dev.troupe.Session;
import dev.troupe.Troupe;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobsTest {
    private static final Session TROUPE = Troupe.builder().open();

    @AfterAll
    static void close() {
        TROUPE.close();
    }

    @Test
    void aPauseOfMoreThanHalfAnHourStartsAVisit() {
        // User 1 has a visit of three clicks, the last just in time, and comes back a second too late. User 2 bounces.
        DataFrame clicks = TROUPE.sql("""
    SELECT user_id, timestamp_seconds(second) AS time, page
    FROM VALUES (1, 3661, 'cart'), (1, 60, 'item'), (2, 30, 'home'), (1, 0, 'home'), (1, 1860, 'cart')
      AS log(user_id, second, page)""");
        assertThat(ClickSessions.report(clicks).collectAsList()).hasToString("[[cart,1,1,1,0], [home,2,1,4,1860]]");
    }

    @Test
    void theLatestUsableVersionOfEachOrderIsKept(@TempDir Path directory) throws IOException {
        Path export = Files.writeString(directory.resolve("export.csv"), """
    order_id,email,country,amount,updated
    1, A@Example.com ,de,$10.00,2024-01-01 10:00:00
    1, A@Example.com , DE,$12.50,2024-01-02 10:00:00
    1,a@example.com,de,n/a,2024-01-03 10:00:00
    2,b@example.com,De,7,2024-01-01 10:00:00
    3,c@example.com,,$1.25,2024-01-01 10:00:00
    x,d@example.com,fr,$5,2024-01-01 10:00:00
    """);
        assertThat(CleanOrders.load(TROUPE, export.toString()).collectAsList())
                .hasToString("[[DE,2,19.50], [UNKNOWN,1,1.25]]");
        assertThat(TROUPE.sql("SELECT email FROM orders WHERE order_id = 1").collectAs(String.class))
                .containsExactly("a@example.com");
        assertThat(TROUPE.sql("SHOW PARTITIONS orders").collectAs(String.class))
                .containsExactly("country=DE", "country=UNKNOWN");
    }

    @Test
    void salesAreSummedByRegionQuarterAndBand() {
        DataFrame sales = TROUPE.sql("""
    VALUES (DATE '2024-01-05', 1, 0, 2), (DATE '2024-03-31', 1, 4, 3), (DATE '2024-04-01', 2, 1, 1),
      (DATE '2023-12-31', 2, 1, 9)""").toDF("day", "product", "store", "units");
        DataFrame products = TROUPE.sql("VALUES (1, 9.99), (2, 100.00)").toDF("product", "price");
        assertThat(SalesReport.report(sales, products, TROUPE.createDataFrame(SalesReport.STORES)))
                .containsExactly(
                        new SalesReport.Line("East", 1, "budget", 5, new BigDecimal("49.95")),
                        new SalesReport.Line("North", 2, "premium", 1, new BigDecimal("100.00")));
    }

    @Test
    void eachJobTakesTheDataThatItMakesUp(@TempDir Path directory) {
        String data = directory.toString();
        ClickSessions.generate(TROUPE, data, 500);
        assertThat(ClickSessions.report(TROUPE.read().orc(data + "/clicks"))
                        .agg(sum("clicks"))
                        .first()
                        .getLong(0))
                .isEqualTo(500);
        CleanOrders.generate(TROUPE, data, 500);
        assertThat(CleanOrders.load(TROUPE, data + "/export").select("country").collectAs(String.class))
                .containsExactly("BR", "DE", "FR", "JP", "UNKNOWN", "US");
        SalesReport.generate(TROUPE, data, 500);
        assertThat(SalesReport.report(TROUPE, data).stream()
                        .map(SalesReport.Line::region)
                        .distinct())
                .containsExactly("East", "North", "South", "West");
    }
}

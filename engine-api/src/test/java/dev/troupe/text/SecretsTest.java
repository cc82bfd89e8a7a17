package dev.troupe.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '§', textBlock = """
OPTIONS (path 'p', password 'it''s', header 'true')     | OPTIONS (path 'p', password '***', header 'true')
('fs.s3a.secret.key' = "a\\"b" 'more', 'k' = 'v')       | ('fs.s3a.secret.key' = '***', 'k' = 'v')
SET my.api_key = a b c                                  | SET my.api_key = ***
WHERE `Password` <> 'x' AND name = 'x'                  | WHERE `Password` <> '***' AND name = 'x'
FROM orc.`s3://me:se/cret@bucket/p?X-Amz-Signature=f0&a=1` | FROM orc.`s3://me:***@bucket/p?X-Amz-Signature=***&a=1`
SELECT 'hunter2' WHERE token = 'hunter2'                | SELECT '***' WHERE token = '***'
SELECT 'a password', 'b' FROM t                         | SELECT 'a password', 'b' FROM t
ON a.token = b.token AND o_orderkey = 'k'               | ON a.token = b.token AND o_orderkey = 'k'
""")
    void masksValuesOfSecretNames(String sql, String masked) {
        assertThat(Secrets.masked(sql)).isEqualTo(masked);
    }

    @Test
    void masksWhatAMessageRepeats() {
        assertThat(Secrets.of("WHERE pwd = 'hunter2'").mask("hunter2 is not a number"))
                .isEqualTo("*** is not a number");
    }

    @Test
    void takesLongTexts() {
        assertThat(Secrets.masked("password '" + "ab\\'".repeat(100_000) + "'")).isEqualTo("password '***'");
    }
}

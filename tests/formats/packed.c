#include "formats/packed.h"
#include "tests/support/support.h"

Test(packed, base64_gives_the_vectors_of_rfc_4648) {
    static const char *const encoded[] = {"",         "Zg==",     "Zm8=",    "Zm9v",
                                          "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"};
    for (size_t length = 0; length < COUNT_OF(encoded); length++) {
        text out = {0};
        failure why;
        text_add_base64(&out, "foobar", length);
        cr_expect_str_eq(kept(text_finish(&out, &why), free), encoded[length]);
    }
}

Test(packed, bytes_come_back_only_whole_and_at_their_own_size) {
    unsigned char bytes[1000], back[sizeof bytes + 1];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (unsigned char)(i * i);
    json_t *object = parsed("{}");
    failure why;
    cr_assert(packed_set(object, "data", bytes, sizeof bytes, &why));
    cr_assert(packed_get(object, "data", back, sizeof bytes));
    cr_expect_arr_eq(back, bytes, sizeof bytes);
    cr_expect_not(packed_get(object, "data", back, sizeof bytes - 1));
    cr_expect_not(packed_get(object, "data", back, sizeof bytes + 1));
    char *altered = formatted("%s", json_text_at(object, "data"));
    altered[40] = altered[40] == 'A' ? 'B' : 'A';
    json_object_set_new(object, "data", json_string(altered));
    cr_expect_not(packed_get(object, "data", back, sizeof bytes));
}

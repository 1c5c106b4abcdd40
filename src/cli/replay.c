#include "cli/commands.h"
#include "conformance/report.h"
#include "conformance/reproducer.h"
#include "engine/devices.h"

exit_status command_replay(const options *given) {
    failure why;
    opened_device opened = {0};
    reproducer *loaded = reproducer_read(given->words[0], &why);
    json_t *result = loaded && device_open(given->device, given->validate, &opened, &why)
                         ? reproducer_replay(loaded, opened.device, &why)
                         : NULL;
    json_object_set(result, "device", json_object_get(opened.description, "label"));
    json_object_set(result, "driver", json_object_get(opened.description, "driver"));
    if (result && given->json)
        print_json(result);
    else if (result)
        printf("%s %s on %s\n    %s\n", json_text_at(result, "status"),
               json_text_at(result, "name"), json_text_at(result, "device"),
               json_text_at(result, "detail"));
    const exit_status judged = result_status(result) == STATUS_PASS ? EXIT_GOOD : EXIT_CHECK_FAILED;
    const exit_status status = result ? judged : complain(&why);
    json_decref(result);
    device_close(&opened);
    reproducer_destroy(loaded);
    return status;
}

#pragma once

#include "exchange/export.h"
#include "formats/file_formats.h"

namespace fieldstone::exchange {

/// Writes a job's solid in a format for printers, and says what it is like.
Exported write_print(const ExportJob& job, const formats::FileFormat& format);

}  // namespace fieldstone::exchange

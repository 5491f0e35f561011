#pragma once

// One function for each format, as `export_region` describes them.

#include "exchange/export.h"

namespace fieldstone::exchange {

Exported write_glb(const ExportJob& job);
Exported write_obj(const ExportJob& job);
Exported write_stl(const ExportJob& job);
Exported write_vox(const ExportJob& job);
Exported write_schem(const ExportJob& job);

}  // namespace fieldstone::exchange

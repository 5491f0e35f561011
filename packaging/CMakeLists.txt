# Installing the program, and the packages of it and of the library.

if(WIN32)
    set(CMAKE_INSTALL_BINDIR .)
    set(CMAKE_INSTALL_DOCDIR .)
else()
    set(CMAKE_INSTALL_DOCDIR "${CMAKE_INSTALL_DATADIR}/doc/fieldstone")
endif()
install(TARGETS fieldstone DESTINATION "${CMAKE_INSTALL_BINDIR}" COMPONENT program)
if(FIELDSTONE_OPENAL_DLL)
    install(FILES "${FIELDSTONE_OPENAL_DLL}" DESTINATION "${CMAKE_INSTALL_BINDIR}" COMPONENT program)
endif()
install(FILES ../README.md ../CHANGELOG.md ../CONTRIBUTING.md DESTINATION "${CMAKE_INSTALL_DOCDIR}" COMPONENT program)
install(FILES ../LICENSE DESTINATION "${CMAKE_INSTALL_DOCDIR}" COMPONENT program)
install(DIRECTORY ../docs ../examples DESTINATION "${CMAKE_INSTALL_DOCDIR}" COMPONENT program)

# The scripts that make packages run scripts/web first.
set(page_folder "${CMAKE_INSTALL_DATADIR}/fieldstone/web")
if(WIN32)
    set(page_folder web)
endif()
install(FILES ../build/web/index.html OPTIONAL DESTINATION "${page_folder}" COMPONENT program)

# The terms of what is compiled into the program, where the system has them in Debian's place.
set(FIELDSTONE_LICENCES "/usr/share/doc" CACHE PATH "Has PACKAGE/copyright for the libraries and the fonts")
set(FIELDSTONE_LICENSED fonts-inter fonts-jetbrains-mono libimgui-dev libstb-dev libglm-dev libasio-dev libcli11-dev
    nlohmann-json3-dev libhwy-dev libutfcpp-dev CACHE STRING "Those packages")
foreach(package IN LISTS FIELDSTONE_LICENSED)
    install(FILES "${FIELDSTONE_LICENCES}/${package}/copyright" RENAME ${package}.txt OPTIONAL
        DESTINATION "${CMAKE_INSTALL_DOCDIR}/licences" COMPONENT program)
endforeach()

if(UNIX AND NOT CMAKE_CROSSCOMPILING)
    add_executable(fieldstone_describe describe.cpp)
    fieldstone_compile_options(fieldstone_describe)
    fieldstone_compile_quickly(fieldstone_describe)
    target_link_libraries(fieldstone_describe PRIVATE fieldstone_cli)
    add_custom_command(OUTPUT fieldstone.6 fieldstone.bash _fieldstone
        COMMAND fieldstone_describe "${CMAKE_CURRENT_SOURCE_DIR}" "${CMAKE_CURRENT_BINARY_DIR}"
        DEPENDS fieldstone_describe manual.in bash.in zsh.in VERBATIM)
    add_custom_target(fieldstone_descriptions ALL DEPENDS fieldstone.6)

    set(made "${CMAKE_CURRENT_BINARY_DIR}")
    set(data "${CMAKE_INSTALL_DATADIR}")
    install(FILES "${made}/fieldstone.6" DESTINATION "${CMAKE_INSTALL_MANDIR}/man6" COMPONENT program)
    install(FILES "${made}/fieldstone.bash" RENAME fieldstone DESTINATION "${data}/bash-completion/completions"
        COMPONENT program)
    # Debian's zsh looks in the second under /usr, and all others in the first.
    install(FILES "${made}/_fieldstone" DESTINATION "${data}/zsh/site-functions" COMPONENT program)
    install(FILES "${made}/_fieldstone" DESTINATION "${data}/zsh/vendor-completions" COMPONENT program)
    if(FIELDSTONE_GRAPHICS)
        install(FILES fieldstone.desktop DESTINATION "${data}/applications" COMPONENT program)
        install(FILES fieldstone.svg DESTINATION "${data}/icons/hicolor/scalable/apps" COMPONENT program)
    endif()
endif()

if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

set(CPACK_PACKAGE_NAME fieldstone)
set(CPACK_PACKAGE_CONTACT "The Fieldstone project")
set(CPACK_PACKAGE_VENDOR "${CPACK_PACKAGE_CONTACT}")
string(TOLOWER "fieldstone-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
set(CPACK_STRIP_FILES ON)
if(WIN32)
    # The program alone: the library would need the very compiler and libraries that built it.
    set(CPACK_GENERATOR ZIP)
    set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};Fieldstone;program;/")
else()
    set(CPACK_GENERATOR TGZ)
endif()

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME fieldstone)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "Change a world's formula live, see it to the horizon, and build in it together.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libfieldstone-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The headers, the static libraries and the CMake package.")
set(development_packages pkg-config libglm-dev libfmt-dev libspdlog-dev libhwy-dev libtomlplusplus-dev libsqlite3-dev
    libzstd-dev zlib1g-dev libpng-dev libtiff-dev libmeshoptimizer-dev libminizip-dev libssl-dev)
if(FIELDSTONE_GRAPHICS)
    # These are loaded at run time, where dpkg-shlibdeps cannot see them.
    set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS "libgl1, libegl1, libxi6, libxrandr2")
    set(CPACK_DEBIAN_PROGRAM_PACKAGE_RECOMMENDS "libgl1-mesa-dri, libopenal1")
    list(APPEND development_packages libepoxy-dev)
endif()
list(JOIN development_packages ", " CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS)
include(CPack)

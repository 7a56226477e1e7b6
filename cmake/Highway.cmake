find_package(hwy 1.0.3 REQUIRED)

function love.conf(settings)
  settings.window.title = "Mote in LÖVE: click for a firework, Q quits"
  settings.window.width, settings.window.height = 800, 600
  settings.modules.audio, settings.modules.sound = false, false
end
